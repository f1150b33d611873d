import { serve } from "@/lib/threads/crew";
import { expansionJob } from "./radial-kernel";

serve(expansionJob);
