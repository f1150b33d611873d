// The host tells the routes what only it can know in these headers, overwriting whatever the client sent.
export const ADDRESS_HEADER = "x-aftermap-address";
export const ORIGIN_HEADER = "x-aftermap-origin";
