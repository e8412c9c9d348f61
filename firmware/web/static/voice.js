// The device's lines and sounds, through this browser.

import { $, isOn, toggles } from "./dom.js";
import { latest, on, word } from "./link.js";
import { toast } from "./sheet.js";

const speech = window.speechSynthesis;
const sounds = new Map();
let output = null;
let playing = null;

/** Only a voice on this computer will do: the others send their words to a server. */
const voice = () => speech?.getVoices().find((each) => each.localService && each.lang.startsWith(latest.hello.language));

function hush() {
  speech?.cancel();
  playing?.source?.stop();
  playing = null;
}

function speak(lines) {
  for (const line of voice() ? lines : []) {
    speech.speak(Object.assign(new SpeechSynthesisUtterance(line), { lang: voice().lang, voice: voice() }));
  }
}

/** An iPhone drops all speech and sound until each has been started once during a tap. */
function unlock() {
  if (!isOn($("speak"))) return;
  if (!output) speech?.speak(new SpeechSynthesisUtterance(""));
  output ??= new AudioContext();
  output.resume();
}

function load(name) {
  if (!sounds.has(name)) {
    const bytes = fetch(`/sounds/${name}.wav`).then((answer) => answer.arrayBuffer());
    sounds.set(name, bytes.then((wav) => output.decodeAudioData(wav)));
  }
  return sounds.get(name);
}

/** The lines follow the sound, unless something newer has come meanwhile. */
async function play(name, lines) {
  const mine = (playing = {});
  const then = () => playing === mine && speak(lines);
  try {
    const buffer = await load(name);
    if (playing !== mine) return;
    mine.source = Object.assign(new AudioBufferSourceNode(output, { buffer }), { onended: then });
    mine.source.connect(output.destination);
    mine.source.start();
  } catch {
    sounds.delete(name);
    then();
  }
}

on("say", ({ lines, sound }) => {
  hush();
  if (!isOn($("speak"))) return;
  if (sound && output?.state === "running") play(sound, lines);
  else speak(lines);
});

on("hello", ({ speaks }) => {
  speech?.getVoices(); // some browsers load them only when asked
  $("speak").setAttribute("aria-pressed", localStorage.getItem("speak") ?? speaks);
});

toggles($("speak"), (wanted) => {
  localStorage.setItem("speak", wanted);
  hush();
  if (wanted && !voice()) toast(word("noVoice"));
});

// After the toggle's own handler, so that the tap which switches the voice on counts.
for (const kind of ["click", "touchend", "keyup"]) addEventListener(kind, unlock);
