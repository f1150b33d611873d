import type { Map as MapLibreMap } from "maplibre-gl";
import { GRADE_COLOURS } from "@/lib/damage/palette";
import { MARKS } from "@/lib/tiles/marks";
import { MARK_OUTLINE, MARK_PATHS } from "./mark-shapes";

const SIZE = 16;
const PIXEL_RATIO = 2;
const STATION = "M3 3h10v10h-10z";
const STAR = "M8 0.8l2 5.2l5.4 0.2l-4.2 3.5l1.5 5.3l-4.7 -3l-4.7 3l1.5 -5.3l-4.2 -3.5l5.4 -0.2z";
const HATCH = "M-4 4l8 -8M-4 12l16 -16M-4 20l24 -24M4 20l16 -16M12 20l8 -8";

type Painter = (context: CanvasRenderingContext2D) => void;

const shape =
  (path: string, fill: string, stroke = MARK_OUTLINE): Painter =>
  (context) => {
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: 1 });
    context.fill(new Path2D(path), "evenodd");
    context.stroke(new Path2D(path));
  };

const hatch =
  (colour: string): Painter =>
  (context) => {
    Object.assign(context, { fillStyle: `${colour}55`, strokeStyle: colour, lineWidth: 2.6 });
    context.fillRect(0, 0, SIZE, SIZE);
    context.stroke(new Path2D(HATCH));
  };

const PAINTERS: [name: string, Painter][] = [
  ...GRADE_COLOURS.flatMap((colour, grade): [string, Painter][] => [
    [`hatch-${grade}`, hatch(colour)],
    ...MARKS.map((mark): [string, Painter] => [`${mark}-${grade}`, shape(MARK_PATHS[mark], colour)]),
  ]),
  ["station", shape(STATION, "#0b5cad", "#fff")],
  ["station-left-out", shape(`${STATION}M3 3l10 10M13 3l-10 10`, "#fff")],
  ["epicentre", shape(STAR, "#16232e", "#fff")],
];

export function addIcons(map: MapLibreMap): void {
  const side = SIZE * PIXEL_RATIO;
  const context = new OffscreenCanvas(side, side).getContext("2d", {
    willReadFrequently: true,
  }) as unknown as CanvasRenderingContext2D;
  context.scale(PIXEL_RATIO, PIXEL_RATIO);
  for (const [name, paint] of PAINTERS) {
    if (map.hasImage(name)) continue;
    context.clearRect(0, 0, SIZE, SIZE);
    paint(context);
    map.addImage(name, context.getImageData(0, 0, side, side), { pixelRatio: PIXEL_RATIO });
  }
}
