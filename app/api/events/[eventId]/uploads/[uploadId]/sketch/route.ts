import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";

export const GET = route(
  { summary: "A sample of a file's points, as GeoJSON", access: "analyst", path: uploadPath },
  ({ path, services }) => services.uploads.sketch(path),
);
