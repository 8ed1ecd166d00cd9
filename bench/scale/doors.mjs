// Prints the milliseconds that each call takes through the Node client. Arguments: its folder, and the calls.
const [folder, calls] = process.argv.slice(2);
const { Client } = await import(`${folder}/index.js`);

/** @type {number[]} */
const times = [];
const client = new Client();
for (const { verb, params } of JSON.parse(calls)) {
  const began = performance.now();
  await client.call(verb, params);
  times.push(performance.now() - began);
}
await client.close();
console.log(JSON.stringify(times));
