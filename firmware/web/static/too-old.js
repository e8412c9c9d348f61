// A plain script, which any browser can run. The page itself needs about Safari 15.4, Chrome 93 or Firefox 98.

if (!(Object.hasOwn && Array.prototype.at && window.HTMLDialogElement)) {
  document.body.className = "";
  document.body.textContent =
    "This browser is too old for Boardside. It needs iOS 15.4, Chrome 93 or Firefox 98, or later. / " +
    "Este navegador es demasiado antiguo para Boardside. Hace falta iOS 15.4, Chrome 93 o Firefox 98, o posterior.";
}
