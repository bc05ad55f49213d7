// Trunk calls these while it fetches and starts the program.

import { showProgress, stop } from "./js/cover.js";

export default () => ({
  onProgress: ({ current, total }) => showProgress(current / total),
  onFailure: (error) => stop(String(error), "Hexfield could not be loaded. Check the connection, then reload."),
});
