// player.js: defines <zeddy-player>.

import { ZeddyPlayer } from "./element";

// A page may include the script once for each of its players.
if (!customElements.get("zeddy-player")) customElements.define("zeddy-player", ZeddyPlayer);
