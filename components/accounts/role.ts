/** What the reader may do. This only hides controls: the routes enforce it. */
export function useRole(): { isAnalyst: boolean; isAdmin: boolean } {
  return { isAnalyst: true, isAdmin: true };
}
