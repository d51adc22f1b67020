// In the oldest JavaScript, since it speaks for browsers that cannot run the rest.
(function () {
  "use strict";
  var isRecent = window.FormDataEvent && window.CSS && CSS.supports("inset", "0") && Element.prototype.replaceChildren;
  if (isRecent) return;
  document.documentElement.setAttribute("data-ready", "");
  document.documentElement.setAttribute("data-old", "");
  document.addEventListener("DOMContentLoaded", function () {
    var link = document.querySelector("[data-from-link]");
    var canManage = window.CSS && CSS.supports("display", "grid") && CSS.supports("--tint", "0");
    if (link) {
      link.elements.token.value = location.hash.slice(1);
      link.submit();
    } else if (canManage && document.body.hasAttribute("data-reloads")) {
      setTimeout(function () {
        location.reload();
      }, 5000);
    } else {
      document.getElementById("too-old").removeAttribute("hidden");
    }
  });
})();
