import { uploadPath } from "@/lib/server/http/paths";
import { route } from "@/lib/server/http/route";
import { readOptions } from "@/lib/server/uploads/choices";

export const PUT = route(
  { summary: "Read a pending file again, with these options", access: "analyst", path: uploadPath, body: readOptions },
  ({ path, body, services }) => services.uploads.reread(path, body),
);
