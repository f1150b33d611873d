// Line colours that carry no damage state. They differ in lightness as well as hue.
export const INK = "#0b5cad";
export const SIMULATED_INK = "#b26a00";
export const FAINT_INK = "#8794a0";
export const DARK_INK = "#16232e";
export const SERIES_INKS = [INK, SIMULATED_INK, DARK_INK, "#3d9a8b"];
