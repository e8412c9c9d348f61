// Starts the page, and switches between its tabs.

import "./device.js";
import "./room.js";
import "./settings.js";
import "./teach.js";
import "./voice.js";
import { $, art, html } from "./dom.js";
import { connect, latest, on, want, word } from "./link.js";
import { showPast } from "./past.js";
import { viewfinder } from "./viewfinder.js";

const PROTOCOL = 1;

function kit([game, { title }]) {
  const link = (paper) =>
    html("a", { class: "button", href: `/kits/${encodeURIComponent(game)}/${paper}.pdf`, download: `${title}.pdf` }, word(paper));
  return html(
    "div",
    { class: "card" },
    html("h2", {}, title),
    html("img", { src: art(game, "board"), alt: "", loading: "lazy" }),
    html("p", { class: "row" }, link("a4"), link("letter")),
  );
}

function watchCamera() {
  const showing = [...document.querySelectorAll(".viewfinder")].some((frame) => frame.offsetParent);
  want({ camera: showing && !document.hidden, lesson: !$("teach").hidden });
}

function route() {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const [wanted, detail] = location.hash.slice(1).split("/");
  const name = tabs.some((tab) => tab.id === wanted) ? wanted : "play";
  for (const tab of tabs) tab.hidden = tab.id !== name;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.hash === `#${name}` && "page");
  if (name === "past" && latest.hello) showPast(detail);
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
  $("kits").replaceChildren(...Object.entries(hello.games).map(kit));
  if (first) route();
});
on("online", (online) => {
  $("offline").hidden = online;
  document.querySelector("main").inert = !online;
});

viewfinder($("glimpse"), false);
viewfinder($("viewfinder"), true);
viewfinder($("lesson-camera"), false, false);
on("lesson", watchCamera);
addEventListener("hashchange", route);
document.addEventListener("visibilitychange", watchCamera);
connect();
