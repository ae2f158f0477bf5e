// Opens what export/quiz_packs.py has compressed.

async function unpacked(pack) {
  const bytes = new Blob([Uint8Array.from(atob(pack), (character) => character.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// The next version wanted is often in the same pack.
let lastPack = {};

async function loadVersion({ packs }, number) {
  const pack = packs[Math.floor(number / DATA.versionsInAPack)];
  if (lastPack.pack !== pack) lastPack = { pack, versions: unpacked(pack) };
  return (await lastPack.versions)[number % DATA.versionsInAPack];
}
