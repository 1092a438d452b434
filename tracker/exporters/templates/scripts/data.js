// What every other script uses. data.html lists the data.

const data = JSON.parse(byId("data").textContent);
