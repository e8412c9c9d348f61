// Starts the page, and switches between its tabs.

import "./device.js";
import "./print.js";
import "./room.js";
import "./settings.js";
import "./shop.js";
import "./teach.js";
import "./voice.js";
import { $ } from "./dom.js";
import { showRules } from "./how.js";
import { connect, latest, on, want, word } from "./link.js";
import { showPast } from "./past.js";
import { moveChoices } from "./start.js";
import { viewfinder } from "./viewfinder.js";

const PROTOCOL = 1;

function watchCamera() {
  const showing = [...document.querySelectorAll(".viewfinder")].some((frame) => frame.offsetParent);
  want({ camera: showing && !document.hidden, lesson: !$("teach").hidden });
}

function route() {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const [wanted, detail] = location.hash.slice(1).split("/");
  const links = [...document.querySelectorAll("nav a")];
  const name = links.some((link) => link.hash === `#${wanted}` && getComputedStyle(link).display !== "none") ? wanted : "play";
  for (const tab of tabs) tab.hidden = tab.id !== name;
  for (const link of links) link.setAttribute("aria-current", link.hash === `#${name}` && "page");
  if (name === "past" && latest.hello) showPast(detail);
  if (name === "how" && latest.hello) showRules(detail);
  moveChoices(name === "settings");
  watchCamera();
  scrollTo(0, 0);
}

on("hello", (hello) => {
  if (hello.protocol !== PROTOCOL) return location.reload(); // the device has been upgraded
  const first = document.body.classList.contains("starting");
  document.documentElement.lang = hello.language;
  document.body.className = hello.simulator ? "sim" : "real";
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = word(element.dataset.word);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = word(element.dataset.label);
  if (first || !$("how").hidden || !$("past").hidden) route();
});
on("online off", () => {
  const { online, off, hello } = latest;
  $("offline").textContent = word(!off ? "offline" : hello.simulator ? "simOff" : "off");
  $("offline").hidden = online && !off;
  document.querySelector("main").inert = !$("offline").hidden;
});

viewfinder($("glimpse"), false);
viewfinder($("viewfinder"), true);
viewfinder($("lesson-camera"), false, false);
on("lesson", watchCamera);
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", watchCamera);
connect();
