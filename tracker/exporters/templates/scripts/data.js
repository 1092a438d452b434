// What every other script uses. data.html lists the data.

const data = JSON.parse(byId("data").textContent);

/** A number for each spelling of a holder's name. The first spelling is the one in the menu. */
const holderNumbers = new Map(data.holders);
