type Numbers = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** The array itself if it has that length, and else a longer copy with room to spare. */
export function grown<Array extends Numbers>(array: Array, length: number): Array {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => Array)(
    Math.ceil(length * 1.5) + 64,
  );
  longer.set(array);
  return longer;
}
