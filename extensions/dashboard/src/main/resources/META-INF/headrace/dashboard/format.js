const NONE = '–';
const short = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function scaled(value, units) {
  if (value == null) return NONE;
  const [name, size] = units.findLast(([, size]) => Math.abs(value) >= size) ?? units[0];
  return `${short.format(value / size)} ${name}`;
}

const BYTES = ['B', 'kB', 'MB', 'GB', 'TB'].map((name, power) => [name, 1000 ** power]);
const MILLIS = Object.entries({ ms: 1, s: 1e3, min: 6e4, h: 36e5, d: 864e5, y: 365.25 * 864e5 });

export const bytes = (value) => scaled(value, BYTES);
export const duration = (millis) => scaled(millis, MILLIS);
export const count = (value) => value.toLocaleString('en');
export const percent = (share) => `${Math.round(share * 100)}%`;
export const rate = (value) => (value == null ? NONE : `${compact.format(Math.round(value * 10) / 10)}/s`);
export const timeOfDay = (time) => new Date(time).toLocaleTimeString('en-GB');

export function stopwatch(millis) {
  const minutesAndSeconds = new Date(millis).toISOString().slice(14, 19);
  return `${Math.floor(millis / 36e5)}:${minutesAndSeconds}`;
}
