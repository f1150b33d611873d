import { serve } from "@/lib/threads/crew";
import { neighbourJob } from "./neighbour-search";

serve(neighbourJob);
