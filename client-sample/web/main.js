// The page's entry point. The app is exported for the console: (await import('./main.js')).app

import { App } from './app.js';

export const app = new App();
app.start();
