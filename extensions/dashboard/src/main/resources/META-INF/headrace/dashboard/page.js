// Asks for the job's state once a second, and shows it.
import { byId, element, setChildren, setText } from './dom.js';
import * as format from './format.js';
import { drawGraph } from './graph.js';
import { showPlots } from './plots.js';

const FINDINGS = {
  NO_INPUT: 'No input',
  EVENT_TIME_HELD_BACK: 'Event time held back',
  LATE_RECORDS: 'Late records',
  BOTTLENECK: 'Bottleneck',
  AWAITING_CHECKPOINT: 'Awaiting a checkpoint',
};

function showStatus(status) {
  setText(byId('status'), status);
  document.body.dataset.status = status;
}

function showSummary(job) {
  document.title = `${job.name} · Headrace`;
  showStatus(job.status.toLowerCase());
  const { completed, failed } = job.checkpoints;
  const texts = {
    name: job.name,
    progress: format.percent(job.progress),
    rate: format.rate(job.readRate),
    read: format.count(job.read),
    checkpoints: format.count(completed) + (failed > 0 ? `, ${format.count(failed)} failed` : ''),
    restarts: format.count(job.restarts),
    runtime: format.stopwatch(job.runtime),
  };
  Object.entries(texts).forEach(([id, text]) => setText(byId(id), text));
  byId('progress').parentElement.hidden = job.progress == null;
}

function showDiagnosis({ status, findings, checkpoints }) {
  const notice = (tone, title, ...text) =>
    element('div', `notice ${tone}`, element('strong', '', title), element('p', '', ...text));
  const notices = (findings ?? []).map(({ kind, cause, cure }) =>
    notice(kind === 'BOTTLENECK' ? 'bad' : 'warning', FINDINGS[kind] ?? kind, cause, ' ', element('span', 'cure', cure)),
  );
  if (notices.length === 0 && status === 'RUNNING') {
    notices.push(findings ? notice('good', 'Diagnosis', 'Nothing holds the job back.') : notice('', 'Diagnosis', 'Watching the job…'));
  }
  if (checkpoints.lastFailure != null) {
    notices.push(notice('warning', 'Last failed checkpoint', checkpoints.lastFailure));
  }
  setChildren(byId('diagnosis'), notices);
}

function showFailure({ lastFailure }) {
  byId('failure').hidden = lastFailure == null;
  if (lastFailure == null) return;
  setText(byId('failure-time'), new Date(lastFailure.time).toLocaleString('en-GB'));
  setText(byId('failure-message'), lastFailure.message);
  setText(byId('failure-trace'), lastFailure.stackTrace);
}

function showOperators({ chains }) {
  const figure = (value, show, tone = '') => element('td', value ? tone : 'none', show(value));
  const rows = chains.flatMap(({ parallelism, operators }) =>
    operators.map(({ name, lag, late, rejected, stateBytes }, i) =>
      element('tr', i === 0 ? '' : 'chained',
        element('td', '', name),
        figure(parallelism, format.count),
        figure(lag, format.duration),
        figure(late, format.count, 'lost'),
        figure(rejected, format.count, 'lost'),
        figure(stateBytes, format.bytes),
      ),
    ),
  );
  setChildren(byId('operators'), rows);
}

async function load(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let graph = null;

async function refresh() {
  try {
    const job = await load('state.json');
    [showSummary, showDiagnosis, showFailure, showOperators, showPlots].forEach((show) => show(job));
    // Another job may have taken over the port.
    if (graph?.job !== job.id) graph = { job: job.id, show: drawGraph(await load('graph.json'), job) };
    graph.show(job);
  } catch (error) {
    showStatus('disconnected');
    console.error(error);
  }
  setTimeout(refresh, 1000);
}

refresh();
