// Keeps the parts marked data-live in step with the learner's saves, and gives links their keys.
(() => {
  const RETRY_MILLIS = 500;
  const all = selector => [...document.querySelectorAll(selector)];
  const latest = new Map();

  async function refresh(part) {
    latest.get(part)?.abort();
    const request = new AbortController();
    latest.set(part, request);
    part.setAttribute('aria-busy', true);
    try {
      const response = await fetch(part.dataset.live, {method: 'POST', signal: request.signal});
      const text = await response.text();
      const focused = part.contains(document.activeElement) ? document.activeElement : null;
      if (response.ok) {
        part.innerHTML = text;
        // An experiment takes seconds, and a save seldom changes it.
        if ('once' in part.dataset) delete part.dataset.live;
      } else {
        part.replaceChildren(Object.assign(document.createElement('p'), {className: 'card bad problem', textContent: text}));
      }
      if (focused) {
        // The link that had the focus has been replaced, so its successor takes it.
        const links = [...part.querySelectorAll('a')];
        (links.findLast(link => link.href === focused.href) ?? links[0])?.focus();
      }
      part.setAttribute('aria-busy', false);
    } catch {
      // Either a later save has overtaken this one, or the runner has gone, which followSaves will notice.
    }
  }

  async function followSaves() {
    const gone = document.getElementById('gone');
    for (let version = ''; ;) {
      // A browser allows only a few connections to one server, and a tab that nobody sees should not hold one.
      if (document.hidden && version) {
        await new Promise(resolve => document.addEventListener('visibilitychange', resolve, {once: true}));
      }
      try {
        const response = await fetch(`saved?version=${version}`, {method: 'POST'});
        if (!response.ok) throw new Error(response.statusText);
        const now = await response.text();
        gone.hidden = true;
        if (now !== version) all('[data-live]').forEach(refresh);
        version = now;
      } catch {
        version = '';
        await new Promise(resolve => setTimeout(resolve, RETRY_MILLIS));
        gone.hidden = false;
      }
    }
  }

  document.addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches('input, textarea, select')) return;
    // Of the hints, each inside the one before, this finds the next that is still closed.
    const target = all('[data-key]').find(each => each.dataset.key === event.key && !each.parentElement.open);
    if (target) {
      event.preventDefault();
      target.focus();
      target.click();
    }
  });

  const solved = new Set(JSON.parse(localStorage.getItem('solved') ?? '[]'));
  all('a[data-puzzle]').forEach(link => link.classList.toggle('PASSED', solved.has(link.dataset.puzzle)));
  all('main[data-puzzle]').forEach(page => page.addEventListener('broken', () => {
    localStorage.setItem('solved', JSON.stringify([...solved.add(page.dataset.puzzle)]));
    page.querySelector('.solved').hidden = false;
  }));

  // The runner has guessed that this is the current step, so that the page need not wait for the tests.
  if (location.hash === '#guess') {
    history.replaceState(null, '', location.pathname + location.search);
    fetch('current', {method: 'POST'}).then(async response => {
      const address = response.ok && await response.text();
      if (address && !location.href.split('#')[0].endsWith(`/${address}`)) location.replace(address);
    }, () => { /* The runner has gone, which followSaves will notice. */ });
  }

  // The lesson takes the focus so that keys scroll it. In a narrow window, autofocus would scroll past the verdict.
  if (!location.hash) document.querySelector('.pane')?.focus({preventScroll: true});

  followSaves();
})();
