import { bundleCode } from "../../scripts/bundle-code.ts";
import { BUNDLE } from "./sandbox.ts";

/** Tests run what users run: a bundle, made afresh from the source. */
export default () => bundleCode(BUNDLE);
