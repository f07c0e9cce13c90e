// The state of the page, its controls and its tables. Names are only ever added as text nodes.

const byId = id => document.getElementById(id);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const dot = curve => element('span', {className: 'dot', style: `background: ${curve.colour}`});

function toggle(pressed, onclick, ...children) {
  const button = element('button', {type: 'button', onclick}, ...children);
  button.setAttribute('aria-pressed', pressed);
  return button;
}

/** Replaces a row of buttons, and keeps the keyboard's place in it. */
function fillButtons(id, buttons) {
  const focused = [...byId(id).children].indexOf(document.activeElement);
  byId(id).replaceChildren(...buttons);
  buttons[focused]?.focus();
}

function fillSwitch(id, choices, chosen, choose) {
  fillButtons(id, choices.map(([value, label]) => toggle(value === chosen, () => choose(value), label)));
}

function fillSelect(id, choices, chosen, choose) {
  byId(id).replaceChildren(...choices.map(([value, label]) => new Option(label, value, false, value === chosen)));
  byId(id).onchange = ({target}) => choose(Number(target.value));
}

function showHeadline(curves, {metric, anchor}) {
  const sentences = curves.flatMap((curve, index) => {
    const {percent, headline, wins, basis} = metric.figures[anchor][index];
    const details = [basis, headline.rate.interval && `95%: ${headline.rate.interval}`, wins && `smaller on ${wins} images`];
    return !curve.ours || index === anchor || percent === undefined ? [] : [
      `At equal ${metric.label}, ${curve.name} files are `,
      element('strong', {}, `${Math.abs(percent).toFixed(1)}% ${percent <= 0 ? 'smaller' : 'larger'}`),
      ` than those of ${curves[anchor].name} (${details.filter(Boolean).join('; ')}). `,
    ];
  });
  byId('headline').replaceChildren(...sentences, metric.caveat);
}

function showDeltas(curves, {metric, anchor}) {
  const rows = metric.figures[anchor].map((figures, index) => ({...figures, curve: curves[index]}));
  rows.sort((a, b) => (a.percent ?? Number.MAX_VALUE) - (b.percent ?? Number.MAX_VALUE));
  const percents = rows.map(row => row.percent ?? 0);
  const low = Math.min(0, ...percents);
  const span = Math.max(0, ...percents) - low || 1;
  const cell = (text, ...details) => element('td', {}, text, ...details.filter(Boolean).map(line => element('small', {}, line)));
  const figure = ({value, interval}, note) => cell(value, interval, note);
  const bar = ({percent = 0, curve}) => element('td', {className: 'bar'}, element('div', {
    style: `margin-left: ${100 * (Math.min(0, percent) - low) / span}%; width: ${100 * Math.abs(percent) / span}%;
      background: ${curve.colour}`,
  }));
  byId('quality-heading').textContent = `BD-${metric.label}`;
  byId('deltas').tBodies[0].replaceChildren(...rows.map(row => element('tr', {className: row.curve.ours ? 'ours' : ''},
    element('td', {}, dot(row.curve), row.curve.name),
    ...(row.headline.rate.value
      ? [figure(row.headline.rate, row.basis), bar(row)]
      : [element('td', {className: 'remark', colSpan: 2}, row.remark)]),
    cell(row.wins),
    figure(row.headline.quality),
    figure(row.meanCurves.rate, row.headline.rate.value && row.remark),
    cell(row.range),
    cell(row.curve.times.encode?.text ?? ''),
    cell(row.curve.times.decode?.text ?? ''))));
}

function showMethod(curves) {
  byId('method').append(...curves.flatMap(curve => [
    element('dt', {}, dot(curve), curve.name),
    element('dd', {}, curve.description),
    element('dd', {}, curve.settings.length > 0 ? `Settings: ${curve.settings.join(', ')}` : ''),
    ...[curve.facts.encode, curve.facts.decode].filter(Boolean).map(line => element('dd', {}, element('code', {}, line))),
  ]));
}

function start(data) {
  const {curves, metrics} = data;
  const state = {
    metric: metrics.find(({key}) => key === data.metric),
    anchor: data.anchor,
    hidden: new Set(),
    logarithmic: false,
    direction: 'decode',
  };

  function update(change = {}) {
    Object.assign(state, change);
    fillSwitch('metric', metrics.map(metric => [metric, metric.label]), state.metric, metric => update({metric}));
    fillSwitch('axis', [[false, 'Linear'], [true, 'Log']], state.logarithmic, logarithmic => update({logarithmic}));
    fillSwitch('direction', [['encode', 'Encode'], ['decode', 'Decode']], state.direction, direction => update({direction}));
    fillButtons('legend', curves.flatMap((curve, index) => state.metric.points[index].length === 0 ? [] : [
      toggle(!state.hidden.has(index), () => {
        if (!state.hidden.delete(index)) state.hidden.add(index);
        update();
      }, dot(curve), curve.name),
    ]));
    showHeadline(curves, state);
    showDeltas(curves, state);
    drawCurves(curves, state);
    drawSpeed(curves, state);
  }

  document.title = `${data.title} · jlic bench`;
  byId('title').textContent = data.title;
  byId('notes').append(...data.notes.map(note => element('li', {}, note)));
  fillSelect('anchor', curves.map(({name}, index) => [index, name]), state.anchor, anchor => update({anchor}));
  matchMedia('(prefers-color-scheme: dark)').onchange = () => update();
  update();
  showMethod(curves);
  startCrops(data);
}

start(JSON.parse(byId('data').textContent));
