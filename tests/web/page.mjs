// Checks what the example page draws of its own signal, and of a tone at a stand-in microphone.
// Usage: node page.mjs CHROMIUM PAGE_FOLDER WORK_FOLDER     It leaves a screenshot, page.png.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { openTab } from "./browser.mjs";

const [chromium, pageFolder, workFolder] = process.argv.slice(2);
const RATE = 48000;
const HERTZ_PER_ROW = RATE / 1024;
const COLUMNS = 60;
const TONE = 6000;

async function serve(folder) {
  const types = { ".html": "text/html", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    readFile(join(folder, basename(url)), (error, data) => {
      const type = types[extname(url)] ?? "text/javascript";
      response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(data);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

// One second of 16-bit mono, which Chromium repeats.
function writeTone(path) {
  const samples = Int16Array.from({ length: RATE },
    (_, i) => 8000 * Math.sin(2 * Math.PI * TONE * i / RATE));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  writeFileSync(path, Buffer.concat([
    Buffer.from("RIFF"), words(36 + 2 * RATE),
    Buffer.from("WAVEfmt "), words(16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16),
    Buffer.from("data"), words(2 * RATE), Buffer.from(samples.buffer),
  ]));
}

// In the page: the brightness of the newest columns that are drawn, from 0 to 765 and upwards.
function readColumns(count) {
  const canvas = document.querySelector("canvas");
  if (!canvas) return [];
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(width - count, 0, count, height);
  const columns = Array.from({ length: count }, (_, x) => Array.from({ length: height }, (_, y) => {
    const at = 4 * ((height - 1 - y) * count + x);
    return data[at] + data[at + 1] + data[at + 2];
  }));
  return columns.filter((_, x) => data[4 * x + 3]);
}

const at = (column, hertz) => column[Math.round(hertz / HERTZ_PER_ROW)];
const loudest = (column) => column.indexOf(Math.max(...column)) * HERTZ_PER_ROW;

// A sine's power is half its squared amplitude, and the page spreads 90 dB over the brightness.
function shows(column, hertz, amplitude) {
  return Math.abs(at(column, hertz) - 765 * (1 + Math.log10(amplitude ** 2 / 2) / 9)) < 3;
}

async function waitForColumns(tab, what, areReady) {
  for (const deadline = Date.now() + 100_000; Date.now() < deadline; await sleep(250)) {
    const columns = await tab.call(readColumns, COLUMNS);
    if (columns.length === COLUMNS && areReady(columns)) return columns;
  }
  assert.fail(`the page never drew ${what}`);
}

const recording = join(workFolder, "tone.wav");
writeTone(recording);
const server = await serve(pageFolder);
const tab = await openTab(chromium, workFolder, [
  "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream",
  `--use-file-for-fake-audio-capture=${recording}`,
]);
try {
  await tab.send("Page.navigate", { url: `http://127.0.0.1:${server.address().port}/index.html` });
  const signal = await waitForColumns(tab, "a moving siren",
    (columns) => new Set(columns.map(loudest)).size > 10);
  for (const column of signal) {
    assert(shows(column, 9000, 0.1), `9 kHz has a brightness of ${at(column, 9000)}`);
    assert(Math.abs(loudest(column) - 3000) < 2050, `the siren is at ${loudest(column)} Hz`);
    assert.equal(at(column, 7000), 0);
  }

  await tab.call(() => {
    const choice = document.querySelector("select");
    choice.value = "microphone";
    choice.dispatchEvent(new Event("change"));
  });
  // A busy machine drops some sound, which spoils a column.
  const isTone = (column) => shows(column, TONE, 8000 / 32768) && at(column, 9000) === 0;
  await waitForColumns(tab, "the microphone's tone",
    (columns) => columns.filter(isTone).length > COLUMNS / 2);
} finally {
  const { data } = await tab.send("Page.captureScreenshot");
  writeFileSync(join(workFolder, "page.png"), data, "base64");
  await tab.close();
  server.close();
}
