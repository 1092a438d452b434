// Starts the page. Listeners are on the document, so that they outlast an update.

import "./board.js";
import "./command-line.js";
import "./dock.js";
import "./forms.js";
import "./notices.js";
import "./slider.js";
import { offerHome } from "./home.js";
import { follow } from "./live.js";

offerHome();
follow();
