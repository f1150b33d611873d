import { z } from "zod";
import { uploadPath } from "@/lib/server/http/paths";
import { download } from "@/lib/server/http/responses";
import { route } from "@/lib/server/http/route";

export const GET = route(
  {
    summary: "Download a file as it was sent, or its skipped rows",
    access: "analyst",
    path: uploadPath.extend({ which: z.enum(["original", "skipped"]) }),
    produces: "application/octet-stream",
  },
  async ({ path, services }) => {
    const { bytes, fileName } = await services.uploads.file(path, path.which);
    return download(bytes, fileName);
  },
);
