import uPlot from './uPlot.esm.js';
import { byId, element, setText } from './dom.js';
import * as format from './format.js';

const HEIGHT = 140;
const SHORTEST_SPAN = 30_000;

// Read at each drawing, so that the plots follow a change between light and dark.
const colour = (name, alpha = '') => () => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim() + alpha;

const axis = (show, more) => ({
  stroke: colour('muted'),
  font: `11px ${getComputedStyle(document.body).fontFamily}`,
  grid: { stroke: colour('grid'), width: 1 },
  ticks: { show: false },
  values: (_, ticks) => ticks.map(show),
  ...more,
});

const fromZero = { range: (_, low, high) => [Math.min(0, low * 1.1), high > 0 ? high * 1.15 : 1] };

/** The first line sets the left axis. A line in another unit has its axis on the right. */
function plot(id, lines) {
  const panel = byId(id);
  const values = lines.map(() => element('b', ''));
  const legend = lines.map(({ name }, i) => element('span', `series-${i}`, `${name} `, values[i]));
  const empty = element('p', 'empty');
  const frame = element('div', 'frame', empty);
  panel.append(element('div', 'legend', ...legend), frame);

  // The legend gives the values under the pointer, or else the latest.
  const showValues = ({ data, cursor }) =>
    lines.forEach(({ unit }, i) => setText(values[i], unit(data[i + 1].at(cursor.idx ?? -1))));
  const other = lines.find(({ unit }) => unit !== lines[0].unit);
  let span = [0, SHORTEST_SPAN];
  const chart = new uPlot(
    {
      width: frame.clientWidth,
      height: HEIGHT,
      ms: 1,
      padding: [8, 6, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, points: { show: false } },
      scales: { x: { range: () => span }, y: fromZero, other: fromZero },
      axes: [
        axis(format.timeOfDay, { size: 22, space: 80, grid: { show: false } }),
        axis(lines[0].unit, { size: 54, space: 26 }),
        ...(other ? [axis(other.unit, { scale: 'other', side: 1, size: 50, space: 26, grid: { show: false } })] : []),
      ],
      series: [
        {},
        ...lines.map(({ unit, bars }, i) => ({
          scale: unit === lines[0].unit ? 'y' : 'other',
          stroke: colour(`series-${i}`),
          fill: i === 0 ? colour('series-0', bars ? 'b0' : '22') : undefined,
          width: bars ? 0 : 1.75,
          paths: bars ? uPlot.paths.bars({ size: [0.5, 10] }) : undefined,
          points: { show: false },
        })),
      ],
      hooks: { setCursor: [showValues] },
    },
    [[], ...lines.map(() => [])],
    frame,
  );
  new ResizeObserver(() => chart.setSize({ width: frame.clientWidth, height: HEIGHT })).observe(frame);

  return (rows, newSpan, whenEmpty = '') => {
    span = newSpan;
    chart.setData([rows.map(({ time }) => time), ...lines.map(({ key }) => rows.map((row) => row[key]))]);
    showValues(chart);
    const hasValues = rows.some((row) => row[lines[0].key] != null);
    frame.classList.toggle('blank', !hasValues);
    setText(empty, hasValues ? '' : whenEmpty);
  };
}

const throughput = plot('throughput-plot', [
  { key: 'read', name: 'read', unit: format.rate },
  { key: 'exchanged', name: 'exchanged', unit: format.rate },
]);
const lag = plot('lag-plot', [
  { key: 'largestLag', name: 'largest', unit: format.duration },
  { key: 'sourceLag', name: 'at sources', unit: format.duration },
]);
const checkpoints = plot('checkpoint-plot', [
  { key: 'duration', name: 'duration', unit: format.duration, bars: true },
  { key: 'bytes', name: 'size', unit: format.bytes },
]);
const memory = plot('memory-plot', [
  { key: 'heap', name: 'heap', unit: format.bytes },
  { key: 'buffers', name: 'buffers', unit: format.bytes },
  { key: 'managed', name: 'managed', unit: format.bytes },
]);

export function showPlots({ history, checkpoints: { enabled, recent } }) {
  if (history.length === 0) return;
  const end = history.at(-1).time;
  const span = [Math.min(history[0].time, end - SHORTEST_SPAN), end];
  throughput(history, span);
  lag(history, span, 'No watermarks');
  memory(history, span);
  // Checkpoints may be further apart than the other plots are long.
  checkpoints(recent, [Math.min(span[0], recent[0]?.time ?? end), end], enabled ? 'None yet' : 'Checkpoints are off');
}
