import { serve } from "@/lib/threads/crew";
import { forestJob } from "./forests";

serve(forestJob);
