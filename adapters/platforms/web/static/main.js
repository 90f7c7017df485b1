// Two screens: the home page at "/", and a game at "/g/<slug>/".

import "./guards.js";
import { Game } from "./game.js";
import { Home } from "./home.js";
import { connect } from "./net.js";
import { here, html, loadWords, onChange, state, useState } from "./store.js";
import { Sheet, Toast } from "./ui.js";

function Page() {
  const [, setCount] = useState(0);
  onChange(() => setCount((count) => count + 1));
  return html`<${here === "/" ? Home : Game} />${state.sheet ? html`<${Sheet} />` : html`<${Toast} />`}`;
}

if (here !== "/") connect();
loadWords(state.language).then(() => preact.render(html`<${Page} />`, document.body));
