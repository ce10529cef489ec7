// Draws a sliding-tile board.

import type { TileFrame } from "../src/protocol";
import { shape } from "./dom";
import { place } from "./geometry";

export class TileDrawing {
  private readonly tray = shape("rect", { class: "tray", x: -0.08, y: -0.08, rx: 0.16 });
  private readonly tiles: SVGElement[] = [];

  constructor(private readonly root: SVGElement) {
    root.replaceChildren(this.tray);
  }

  draw({ width, height, tiles, goal }: TileFrame): void {
    this.tray.setAttribute("width", String(width + 0.16));
    this.tray.setAttribute("height", String(height + 0.16));
    tiles.forEach((number, index) => {
      if (number === 0) return;
      const tile = (this.tiles[number] ??= this.root.appendChild(newTile(number)));
      place(tile, [Math.floor(index / width), index % width]);
      tile.classList.toggle("placed", goal[index] === number);
    });
  }
}

function newTile(number: number): SVGElement {
  const tile = shape("g", { class: "tile" });
  // Browsers round or raise very small font sizes, so the text is drawn large and scaled down.
  const scale = Math.min(0.01, 0.027 / String(number).length);
  const label = shape("text", { transform: `translate(.5 .49) scale(${scale})` });
  label.textContent = String(number);
  tile.append(
    shape("use", { href: "#tile" }),
    shape("use", { href: "#tick", class: "tick" }),
    label,
  );
  return tile;
}
