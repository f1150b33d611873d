export { AccountScreen as default } from "@/components/accounts/AccountScreen";
