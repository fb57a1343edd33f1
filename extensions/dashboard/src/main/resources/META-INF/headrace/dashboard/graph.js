// Draws the job's graph where the server has laid it out, and keeps its figures current.
import { byId, element, setText, svg } from './dom.js';
import * as format from './format.js';

const SMALLEST_READABLE = 0.7;
const HELD_UP = 0.5;

function place(node, { x, y, width, height }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return node;
}

function roundedPath(route) {
  const towards = (from, to) => {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const share = length === 0 ? 0 : Math.min(0.5, 8 / length);
    return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
  };
  const steps = route.map((at, i) => {
    if (i === 0) return `M${at.x} ${at.y}`;
    if (i === route.length - 1) return `L${at.x - 5} ${at.y}`;
    return `L${towards(at, route[i - 1])}Q${at.x} ${at.y} ${towards(at, route[i + 1])}`;
  });
  return steps.join('');
}

function meter(className, name) {
  const fill = element('i', '');
  const value = element('b', '');
  return {
    node: element('div', `meter ${className}`, element('span', '', name), element('span', 'track', fill), value),
    show(share) {
      fill.style.width = format.percent(share);
      setText(value, format.percent(share));
    },
  };
}

function card(box, chain) {
  const rate = element('b', 'rate');
  const busy = meter('busy', 'busy');
  const pressure = meter('pressure', 'back pressure');
  const rows = new Map(chain.operators.map(({ id, name }) => [id, element('li', '', name)]));
  rows.forEach((row) => (row.title = row.textContent));
  const head = element('div', 'head', rate, element('em', '', 'bottleneck'), element('span', '', `×${chain.parallelism}`));
  const node = place(element('div', 'card', head, element('ol', '', ...rows.values()), busy.node, pressure.node), box);
  return {
    node,
    show(now, bottlenecks) {
      setText(rate, format.rate(now.rate));
      busy.show(now.busy);
      pressure.show(now.backPressured);
      rows.forEach((row, id) => row.classList.toggle('slow', bottlenecks.has(id)));
      node.classList.toggle('held-up', now.backPressured >= HELD_UP);
      node.classList.toggle('bottleneck', now.operators.some(({ id }) => bottlenecks.has(id)));
    },
  };
}

function arrow({ edge, partitioning, route, label }) {
  const tip = route.at(-1);
  const line = svg('g', {}, svg('path', { class: 'line', d: roundedPath(route) }),
    svg('path', { class: 'tip', d: `M${tip.x} ${tip.y}l-8 -4.5v9z` }));
  const rate = element('b', '');
  return {
    line,
    label: place(element('div', 'label', element('span', '', partitioning.toLowerCase()), rate), label),
    show(rates) {
      setText(rate, format.rate(rates[edge]));
      line.classList.toggle('flowing', rates[edge] > 0);
    },
  };
}

// A large graph opens whole, and a button makes it readable.
function fitToWindow(graph, { width, height }) {
  const viewport = byId('viewport');
  const button = byId('zoom');
  let enlarged = false;
  const fit = () => {
    const room = parseFloat(getComputedStyle(viewport).maxHeight);
    const whole = Math.min(1.1, (viewport.offsetWidth - 32) / width, (room - 32) / height);
    button.hidden = whole >= SMALLEST_READABLE;
    graph.style.zoom = enlarged && !button.hidden ? 1 : whole;
    setText(button, enlarged ? 'Show all' : 'Actual size');
  };
  button.onclick = () => {
    enlarged = !enlarged;
    fit();
    graph.querySelector('.bottleneck')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  };
  window.onresize = fit;
  fit();
}

/** Returns the function that shows a later state of the same job. */
export function drawGraph(drawing, job) {
  const boxes = new Map(drawing.cards.map(({ chain, box }) => [chain, box]));
  const cards = job.chains.map((chain) => card(boxes.get(chain.id), chain));
  const arrows = drawing.arrows.map(arrow);
  const { width, height } = drawing;
  const graph = place(byId('graph'), { x: 0, y: 0, width, height });
  graph.replaceChildren(
    svg('svg', { width, height }, ...arrows.map(({ line }) => line)),
    ...arrows.map(({ label }) => label),
    ...cards.map(({ node }) => node),
  );
  fitToWindow(graph, drawing);
  return ({ chains, edgeRates, findings }) => {
    const bottlenecks = new Set(findings?.filter(({ kind }) => kind === 'BOTTLENECK').map(({ operator }) => operator));
    cards.forEach((card, i) => card.show(chains[i], bottlenecks));
    arrows.forEach((arrow) => arrow.show(edgeRates));
  };
}
