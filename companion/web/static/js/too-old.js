// Not a module, and in old syntax, since it is for browsers that can run nothing else here.
// biome-ignore-all lint: as above
(function () {
  var importMaps = HTMLScriptElement.supports && HTMLScriptElement.supports("importmap");
  if (importMaps && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh")) return;
  var notice = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  notice.removeAttribute("hidden");
  var asked = new XMLHttpRequest();
  asked.open("GET", "/language.json");
  asked.onload = function () {
    notice.textContent = JSON.parse(asked.responseText).entries[notice.textContent || ""] || notice.textContent;
  };
  asked.send();
})();
