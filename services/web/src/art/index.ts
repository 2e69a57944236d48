/** Cards, tables, coins and pictures, all drawn as SVG and sized by their CSS width. */

import "./art.css";

export { Avatar } from "./Avatar";
export { CardBack, CardFace, type PlayingCard } from "./Card";
export { Coin, type CoinValue } from "./Coin";
export { type Design, dealAnimationClass } from "./design";
export { Felt } from "./Felt";
export { FaceSample } from "./Samples";
