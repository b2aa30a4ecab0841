export type { Provider } from "../../settings/providers.ts";
