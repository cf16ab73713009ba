// The display's sounds, which are made here from tones and noise. They are off until asked for.
"use strict";

{
  const button = document.getElementById("sound");
  let audio;

  /** Plays a source that starts at once and dies away. */
  function play(source, last, { after = 0, length, volume }) {
    const gain = audio.createGain();
    const start = audio.currentTime + after;
    gain.gain.setValueAtTime(volume, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + length);
    last.connect(gain).connect(audio.destination);
    source.start(start);
    source.stop(start + length);
  }

  function tone(pitch, after, length) {
    const source = audio.createOscillator();
    source.type = "triangle";
    source.frequency.value = pitch;
    play(source, source, { after, length, volume: 0.25 });
  }

  /** With a grain above 1 it crackles, as paper does when it tears. */
  function noise(pitch, length, grain = 1) {
    const source = audio.createBufferSource();
    source.buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
    const samples = source.buffer.getChannelData(0);
    samples.forEach((_, n) => (samples[n] = (2 * Math.random() - 1) ** grain));
    const filter = audio.createBiquadFilter();
    filter.type = "bandpass";
    filter.frequency.value = pitch;
    play(source, source.connect(filter), { length, volume: 0.8 });
  }

  const tune = (pitches, gap, length) => () => pitches.forEach((pitch, n) => tone(pitch, n * gap, length));
  const SOUNDS = {
    turn: () => noise(2500, 0.08),
    hit: () => { noise(300, 0.15); tone(70, 0, 0.25); },
    tear: () => noise(1800, 1.2, 21),
    bold: tune([147, 220, 294], 0.12, 0.8),
    good: tune([392, 494, 587, 784], 0.11, 0.9),
    bad: tune([196, 185, 131], 0.3, 1.5),
    grave: tune([98, 147], 0, 2.5),
  };

  const isOn = () => button.getAttribute("aria-pressed") === "true";
  button.addEventListener("click", () => {
    audio ??= new (window.AudioContext ?? window.webkitAudioContext)();
    button.setAttribute("aria-pressed", !isOn());
    if (isOn()) SOUNDS.turn();
  });
  document.addEventListener("reel:sound", ({ detail }) => isOn() && SOUNDS[detail]?.());
}
