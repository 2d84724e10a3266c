// Paints the moments that the runner has worked out. Only coloured source is set as HTML; all else is set as text.
document.querySelectorAll('.player').forEach(player => {
  const COLOURS = 6;
  const MOST_NOTES = 5;
  const PLAY_MILLIS = 700;
  const SHORTEST_TIMELINE = 30;
  const part = (selector, parent = player) => parent.querySelector(selector);
  const {steer, save} = player.dataset;
  const hidesFuture = 'hidesFuture' in player.dataset;
  const fillsPage = player.closest('.player-page') !== null;
  let playback, columns, at = 0, timer = null;

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), {className});
    made.append(...children);
    return made;
  }

  function coloured(node, thread) {
    // The first colour is kept for the test's own thread.
    node.style.setProperty('--thread', `var(--thread-${thread && 1 + (thread - 1) % (COLOURS - 1)})`);
    return node;
  }

  const arrows = text => text.replaceAll(' -> ', ' \u2192 ');
  const where = spot => `${spot.inTest ? 'the test' : spot.method} \u00b7 ${spot.file}`;
  const last = () => playback.moments.length - 1;

  function load(next) {
    playback = next;
    columns = playback.threads.map((name, thread) => {
      const column = coloured(part('template').content.firstElementChild.cloneNode(true), thread);
      part('.name', column).textContent = name;
      column.classList.toggle('minor', thread === 0 && playback.testOnlyWatches);
      return column;
    });
    part('.columns').replaceChildren(...columns);
    part('.story').textContent = hidesFuture ? '' : playback.story;
    if (save) part('.save').href = `${save}&schedule=${playback.schedule}`;
  }

  function go(moment) {
    at = Math.max(0, Math.min(last(), moment));
    const hadFocus = player.contains(document.activeElement);
    const past = playback.moments.slice(0, at + 1);
    columns.forEach((column, thread) => paintColumn(column, thread, past));
    paintSharedState(past);
    paintNarration(past[at]);
    paintTimeline();
    // A button that had the focus may just have been replaced.
    if (hadFocus && !player.contains(document.activeElement)) player.focus({preventScroll: true});
  }

  function paintColumn(column, thread, past) {
    const now = past[at];
    const {state, words, next, holds} = now.columns[thread];
    const own = past.filter(moment => moment.actor === thread && playback.spots[moment.spot].file);
    const done = own.at(-1) === now ? playback.spots[now.spot] : null;
    const coming = playback.spots[next]?.file ? playback.spots[next] : null;
    const shown = done ?? coming ?? playback.spots[own.at(-1)?.spot];
    column.dataset.state = state;
    column.classList.toggle('acting', now.actor === thread);
    part('.state', column).textContent = words;
    part('.where', column).replaceChildren(
        shown ? where(shown) : playback.spots[next]?.inTest ? 'the test' : '', ...holds.map(lock => element('span', 'held', `holds ${lock}`)));
    part('.moves', column).replaceChildren(...(steer ? now.moves.filter(move => move.thread === thread).map(button) : []));

    const source = part('.source', column);
    const notes = notesByLine(own.filter(moment => playback.spots[moment.spot].excerpt === shown?.excerpt));
    const isAt = (spot, line) => spot?.excerpt === shown.excerpt && spot.line === line;
    const {firstLine, lines} = playback.excerpts[shown?.excerpt] ?? {firstLine: shown?.line, lines: shown ? ['(no source)'] : []};
    source.replaceChildren(...lines.map((html, index) => {
      const line = sourceLine(firstLine + index, html, notes.get(firstLine + index));
      line.classList.toggle('done', isAt(done, firstLine + index));
      line.classList.toggle('coming', isAt(coming, firstLine + index));
      return line;
    }));

    const inside = shown?.inside;
    const helper = playback.excerpts[inside?.excerpt];
    part('.inside', column).replaceChildren(...(inside ? [`inside ${where(inside)}`] : []),
        ...(helper ? [sourceLine(inside.line, helper.lines[inside.line - helper.firstLine].trimStart())] : []));
    const marked = part('.done', source) ?? part('.coming', source);
    if (marked) source.scrollTop = marked.offsetTop - (source.clientHeight - marked.offsetHeight) / 2;
  }

  // What the thread saw and did the last time that it ran each line.
  function notesByLine(moments) {
    const notes = new Map();
    let before;
    for (const moment of moments) {
      const {line} = playback.spots[moment.spot];
      const kept = line === before ? notes.get(line).filter(earlier => earlier.lasting || !moment.note) : [];
      notes.set(line, moment.note ? [...kept, moment].slice(-MOST_NOTES) : kept);
      before = line;
    }
    return notes;
  }

  function sourceLine(number, html, notes = []) {
    const code = element('code', '');
    const indent = html.length - html.trimStart().length;
    code.innerHTML = html.trimStart();
    code.style.setProperty('--indent', `${indent / 2}ch`);
    code.append(...notes.map(({note}) => element('span', 'note', arrows(note))));
    return element('div', 'line', element('span', 'number', number), code);
  }

  function button(move) {
    const key = move.action === 'run' ? move.thread : move.action === 'time out' ? 'T' : '';
    const made = element('button', '', move.action, ...(key === '' || key > 9 ? [] : [element('kbd', '', key)]));
    made.setAttribute('aria-label', `${move.action} ${playback.threads[move.thread]}`);
    made.onclick = () => make(() => move);
    return made;
  }

  function paintSharedState(past) {
    const now = past[at];
    const values = playback.variables.map(variable => variable.initial);
    past.forEach(moment => moment.changes.forEach(change => values[change.variable] = change.after));
    const rows = playback.variables.map(({name}, variable) => {
      const change = now.changes.find(each => each.variable === variable);
      const row = element('div', change || now.variable === variable ? 'used' : '', element('dt', '', name),
          element('dd', '', ...(change ? [element('s', '', change.before), ' '] : []), values[variable]));
      return coloured(row, Math.max(0, now.actor));
    });
    for (const [list, locks] of [[part('.variables'), false], [part('.locks'), true]]) {
      list.replaceChildren(...rows.filter((row, variable) => playback.variables[variable].lock === locks));
      list.previousElementSibling.hidden = !list.children.length;
    }
    const used = part('.shared .used');
    if (used) part('.shared').scrollTop = used.offsetTop - part('.shared').clientHeight / 2;
  }

  function paintNarration(now) {
    const {kind, promise, seen} = playback.ending;
    const over = at === last();
    const narration = part('.narration');
    narration.className = `narration ${!over ? '' : kind === 'PASSED' ? 'good' : 'bad'}`;
    narration.replaceChildren(now.actor < 0
        ? element('span', 'faint', hidesFuture ? 'You are the scheduler. Choose which thread runs next.' : 'Step forwards to watch the threads take turns.')
        : element('span', '', coloured(element('b', 'actor', playback.threads[now.actor]), now.actor), ` ${arrows(now.words)}`));
    if (over && kind === 'PASSED') {
      narration.append(element('b', 'ending', 'Every promise holds in this order. Go back, and try another.'));
    } else if (over) {
      narration.append(element('b', 'ending', `Broken promise: ${promise}${seen ? ` (seen: ${seen})` : ''}`), hidesFuture ? playback.story : '');
      player.dispatchEvent(new Event('broken', {bubbles: true}));
    }
  }

  // The timeline of a puzzle grows as it is played, so that its length gives nothing away.
  const length = () => hidesFuture ? Math.max(at, SHORTEST_TIMELINE) : last();

  // One bar for each turn of a thread, on a lane of its own.
  function paintTimeline() {
    const timeline = part('.timeline');
    const percent = moments => `${100 * moments / length()}%`;
    const bars = [];
    for (let from = 1, to = 1; to <= (hidesFuture ? at : last()); to++) {
      const thread = playback.moments[to].actor;
      if (playback.moments[to + 1]?.actor !== thread || (hidesFuture && to === at)) {
        const bar = coloured(element('i', ''), thread);
        Object.assign(bar.style, {left: percent(from - 1), width: percent(to - from + 1), top: `${100 * thread / columns.length}%`});
        bars.push(bar);
        from = to + 1;
      }
    }
    timeline.replaceChildren(...bars, element('span', 'count', hidesFuture ? at : `${at} / ${last()}`));
    timeline.style.setProperty('--at', percent(at));
    timeline.style.setProperty('--lanes', columns.length);
    timeline.setAttribute('aria-valuenow', at);
    timeline.setAttribute('aria-valuemax', last());
  }

  // Moves wait their turn, so that keys typed quickly are neither lost nor applied to a schedule that is being replaced.
  let queue = Promise.resolve();

  function make(choose) {
    queue = queue.then(async () => {
      const move = choose(playback.moments[at].moves);
      if (!move) return;
      if (move.schedule) {
        const response = await fetch(`${steer}&schedule=${move.schedule}`, {method: 'POST'});
        if (!response.ok) throw new Error(await response.text());
        load(await response.json());
      }
      go(playback.moments[move.event + 1]?.decision ?? last());
    }).catch(problem => part('.narration').replaceChildren(
        element('b', 'ending', problem instanceof TypeError ? 'The runner is not answering. Start ./kata ui again, and repeat the move.' : problem.message)));
  }

  function toSwitch(direction) {
    let moment = at + direction;
    while (moment > 0 && moment < last() && playback.moments[moment].actor === playback.moments[moment + 1].actor) moment += direction;
    go(moment);
  }

  function play(on) {
    clearInterval(timer);
    if (on && at === last()) go(0);
    timer = on ? setInterval(() => at < last() ? go(at + 1) : play(false), PLAY_MILLIS) : null;
    part('.play').textContent = on ? 'Pause' : 'Play';
  }

  const inTurn = action => () => queue = queue.then(action);
  const keys = {
    ArrowLeft: inTurn(() => go(at - 1)),
    ArrowRight: inTurn(() => go(at + 1)),
    Home: inTurn(() => go(0)),
    End: inTurn(() => go(last())),
    '[': inTurn(() => toSwitch(-1)),
    ']': inTurn(() => toSwitch(1)),
    p: () => play(!timer),
  };
  if (steer) {
    keys.s = () => part('.save').click();
    keys.t = () => make(moves => moves.find(move => move.action === 'time out'));
    for (let thread = 0; thread <= 9; thread++) {
      keys[thread] = () => make(moves => moves.find(move => move.thread === thread && move.action === 'run'));
    }
  }

  function press(key) {
    if (key !== 'p') play(false);
    keys[key]();
  }

  // A player that fills the page takes its keys wherever the focus is, since opening a hint moves the focus out of it.
  (fillsPage ? document : player).addEventListener('keydown', event => {
    if (event.target.matches('select')) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // AltGr, which some keyboards need for the brackets, counts as Ctrl and Alt together.
    if (Object.hasOwn(keys, key) && !event.metaKey && event.ctrlKey === event.altKey) {
      event.preventDefault();
      event.stopPropagation();
      press(key);
    }
  }, {capture: true});
  player.querySelectorAll('button[data-key]').forEach(each => each.onclick = () => press(each.dataset.key));
  part('.timeline').onpointerdown = part('.timeline').onpointermove = event => {
    const {left, width} = part('.timeline').getBoundingClientRect();
    const moment = Math.round((event.clientX - left) / width * length());
    if (event.buttons === 1) go(hidesFuture ? Math.min(at, moment) : moment);
  };

  load(JSON.parse(player.dataset.playback));
  go(0);
  // A player on a hidden slide has no size yet, so it could not scroll to its lines.
  new ResizeObserver(() => go(at)).observe(part('.columns'));
  if (fillsPage) {
    player.tabIndex = -1;
    player.focus({preventScroll: true});
  }
});
