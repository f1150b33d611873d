export const METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

export function isChanging(method: string): boolean {
  return method !== "GET" && method !== "HEAD";
}
