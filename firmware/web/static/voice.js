// The device's lines and sounds, through this browser.

import { $, isOn, toggles } from "./dom.js";
import { latest, on, word } from "./link.js";
import { toast } from "./sheet.js";

const speech = window.speechSynthesis;
let playing = null;

/** Only a voice on this computer will do: the others send their words to a server. */
const voice = () => speech?.getVoices().find((each) => each.localService && each.lang.startsWith(latest.hello.language));

function hush() {
  speech?.cancel();
  playing?.pause();
  playing = null;
}

function speak(lines) {
  for (const line of voice() ? lines : []) {
    speech.speak(Object.assign(new SpeechSynthesisUtterance(line), { lang: voice().lang, voice: voice() }));
  }
}

on("say", ({ lines, sound }) => {
  hush();
  if (!isOn($("speak"))) return;
  if (!sound) return speak(lines);
  const audio = (playing = new Audio(`/sounds/${sound}.wav`));
  const then = () => playing === audio && speak(lines);
  audio.addEventListener("ended", then);
  audio.play().catch(then);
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
