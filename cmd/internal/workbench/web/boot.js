// Says why the page cannot start, where it cannot. Any browser can run this much, and every
// version of the site has it under the same name.

function refuse(text) {
  const say = () => {
    document.body.className = "refused";
    document.body.textContent = text;
  };
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", say);
  else say();
}

// A cache may hold the page of a version whose other files have gone from the host.
async function fetchAfresh(script) {
  const page = await fetch(location.href, { cache: "reload" }).then(
    (response) => (response.ok ? response.text() : ""),
    () => "",
  );
  if (page && !page.includes(script.getAttribute("src"))) location.reload();
  else refuse("The page could not be loaded. Check your connection, and try again. Your work is kept.");
}

if (location.protocol === "file:") {
  refuse(
    "This page needs a web address. Upload its folder to any static host, or run " +
      "“python3 -m http.server --bind 127.0.0.1” in the folder and open http://127.0.0.1:8000/.",
  );
} else if (!window.DecompressionStream || !CSS.supports("selector(:has(a))")) {
  refuse("This browser is too old for Spellcurve, which needs Chrome 108, Firefox 121, Safari 16.4 or later.");
} else {
  addEventListener("error", ({ target }) => target.type === "module" && fetchAfresh(target), true);
}
