// Puts the WebAssembly build of Fairy-Stockfish on standard input and output, with our two boards.
const { createInterface } = require("node:readline");
const startEngine = require("fairy-stockfish-nnue.wasm/stockfish.js");

// Its own Ataxx draws by repetition, and Virus War does not.
const variant = (size, lastFile, rows) => `
[bullpen${size}x${size}:ataxx]
maxFile = ${lastFile}
maxRank = ${size}
nFoldRule = 0
startFen = ${rows} w - - 0 1
`;

async function main() {
  const engine = await startEngine();
  const boards = variant(8, "h", "P6P/8/8/8/8/8/8/p6p") + variant(7, "g", "P5p/7/7/7/7/7/p5P");
  engine.FS.writeFile("/boards.ini", boards);
  engine.postMessage("load /boards.ini");
  for await (const command of createInterface({ input: process.stdin })) engine.postMessage(command);
  process.exit();
}

main();
