import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { decisions } from "@/lib/server/uploads/choices";

export const POST = route(
  { summary: "Import a file as it was previewed", access: "analyst", path: uploadPath, body: decisions },
  ({ path, body, services }) => services.uploads.confirm(path, body),
);
