/** One colour for each grade, falling steadily in lightness so that the order survives any colour blindness and a grey print. */
export const GRADE_COLOURS = ["#c6e6ee", "#f4d160", "#f0993e", "#d5442e", "#8e1d52", "#2c0b3a"];

export const NO_GRADE_COLOUR = "#9aa1a8";
