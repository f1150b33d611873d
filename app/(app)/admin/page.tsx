export { AdminScreen as default } from "@/components/accounts/AdminScreen";
