// Shows one slide at a time. The speaker's window is this same page, kept in step by messages.
(() => {
  // Lessons were not written to a slide's size. A slide takes the first of these that it fits, and scrolls if it fits none.
  const LAYOUTS = Object.entries({plain: [100, 95, 90, 85, 80], wrapped: [90, 85, 80, 75, 70], columns: [80, 75, 70, 65, 60, 55]})
    .flatMap(([layout, percents]) => percents.map(percent => ({layout, percent})));
  const ADDRESS_DELAY_MILLIS = 200;
  const deck = document.querySelector('.slides');
  const slides = [...deck.querySelectorAll('.slide')];
  const clamp = slide => Math.min(slides.length, Math.max(1, slide));
  const numberInAddress = () => clamp(parseInt(location.hash.slice(1)) || 1);
  let number = numberInAddress();
  let addressTimer;
  const current = () => slides[number - 1];
  const answer = () => current().querySelector('details.answer');
  let otherWindow = window.name === 'speaker' ? window.opener : null;

  function go(slide) {
    number = clamp(slide);
    // Chromium ignores a page that changes its address very often, as it would while a key is held down.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, '', `#${number}`), ADDRESS_DELAY_MILLIS);
  }

  function show() {
    slides.forEach(slide => slide.classList.toggle('current', slide === current()));
    deck.querySelector('nav output').value = `${number} / ${slides.length}`;
    fit(current().querySelector('.content'));
  }

  function fit(content) {
    LAYOUTS.some(({layout, percent}) => {
      content.dataset.layout = layout;
      content.style.setProperty('--scale', percent / 100);
      return content.scrollHeight <= content.clientHeight
        && [...content.querySelectorAll('.prose pre')].every(code => code.scrollWidth <= code.clientWidth);
    });
  }

  function forward() {
    if (answer()?.open === false) answer().open = true;
    else go(number + 1);
  }

  const back = () => go(number - 1);
  const actions = {
    ArrowRight: forward,
    PageDown: forward,
    ArrowLeft: back,
    PageUp: back,
    Home: () => go(1),
    End: () => go(slides.length),
    n: () => deck.classList.toggle('with-notes'),
    s: () => (otherWindow = window.open(location.href, 'speaker', 'popup')),
  };

  function act(action) {
    action();
    show();
    otherWindow?.postMessage({slide: number, answered: answer()?.open === true}, '*');
  }

  addEventListener('keydown', event => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (Object.hasOwn(actions, key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
      event.preventDefault();
      act(actions[key]);
    }
  });
  addEventListener('message', ({source, data}) => {
    if (source !== otherWindow) return;
    go(data.slide);
    answer()?.toggleAttribute('open', data.answered);
    show();
  });
  addEventListener('hashchange', () => act(() => go(numberInAddress())));
  addEventListener('resize', show);
  deck.addEventListener('toggle', show, true);
  deck.querySelectorAll('nav button').forEach(button => button.addEventListener('click', () => act(actions[button.dataset.key])));
  // These links led to files of the course, which a deck is without.
  deck.querySelectorAll('a[href="#"]').forEach(link => link.replaceWith(...link.childNodes));
  deck.classList.toggle('with-notes', otherWindow !== null);
  show();
})();
