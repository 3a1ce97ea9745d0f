// Draws one column of a spectrogram for each frame of the display.
import loadSpectrum from "./spectrum.mjs";

const RATE = 48000;
const SAMPLES = 2048; // these two as in spectrum.c
const BINS = 256;
const DECIBELS = 90; // from black to white

const choice = document.querySelector("select");
const message = document.querySelector("output");
const canvas = document.querySelector("canvas");
const picture = canvas.getContext("2d");
const column = picture.createImageData(1, BINS);

// A source's `read` fills an array with its newest samples.
// This one is a steady 9 kHz, and a siren between 1 and 5 kHz.
const signal = {
  read(samples) {
    const now = performance.now() / 1000;
    for (let i = 0; i < samples.length; i++) {
      const t = now + i / RATE;
      const siren = 3000 * t + 1000 * Math.sin(2 * t);
      samples[i] = 0.1 * Math.sin(2 * Math.PI * 9000 * t) + 0.5 * Math.sin(2 * Math.PI * siren);
    }
  },
  close() {},
};

async function openMicrophone() {
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { autoGainControl: false, echoCancellation: false, noiseSuppression: false },
  });
  const context = new AudioContext({ sampleRate: RATE });
  // It serves only to hold the newest samples.
  const newest = new AnalyserNode(context, { fftSize: SAMPLES });
  context.createMediaStreamSource(stream).connect(newest);
  return {
    read: (samples) => newest.getFloatTimeDomainData(samples),
    close() {
      stream.getTracks().forEach((track) => track.stop());
      context.close();
    },
  };
}

let source = signal;
choice.onchange = async () => {
  source.close();
  source = signal;
  message.value = "";
  choice.disabled = true;
  try {
    source = choice.value === "microphone" ? await openMicrophone() : signal;
  } catch (error) {
    message.value = `Cannot open the microphone: ${error.message}`;
    choice.value = "signal";
  }
  choice.disabled = false;
};

const wasm = await loadSpectrum();

// A view is lost when the memory grows, so none is kept.
const floats = (address, count) => new Float32Array(wasm.HEAPF32.buffer, address, count);

function draw() {
  source.read(floats(wasm._sample_array(), SAMPLES));
  const powers = wasm._measure_powers();
  if (!powers) {
    message.value = wasm.UTF8ToString(wasm._gyre_last_error());
    return;
  }
  floats(powers, BINS).forEach((power, bin) => {
    const heat = 3 * 255 * (1 + 10 * Math.log10(power) / DECIBELS);
    column.data.set([heat, heat - 255, heat - 2 * 255, 255], 4 * (BINS - 1 - bin));
  });
  picture.drawImage(canvas, -1, 0);
  picture.putImageData(column, canvas.width - 1, 0);
  requestAnimationFrame(draw);
}
draw();
