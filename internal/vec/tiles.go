//go:build (amd64 || arm64) && !purego

package vec

// tileRows is the height of the tile of the product that a kernel keeps in registers.
const tileRows = 6

// tile holds the starts of a tile's rows.
type tile [tileRows]*float32

// multiplyTiles covers the product with tiles of widest columns, and what is left with tiles of lineFloats, going down
// a block of rows while a strip of b is in cache. Where the rows run out, a tile repeats the last one.
//
// Each architecture defines multiplyStrip: passed as a value, it would move the tiles to the heap.
func multiplyTiles(dst, a, b Matrix, offset, widest int) {
	const blockTiles = 16
	var dstRows, aRows [blockTiles]tile
	for first := 0; first < a.Rows; first += blockTiles * tileRows {
		tiles := min(blockTiles, (a.Rows-first+tileRows-1)/tileRows)
		for i := range tiles * tileRows {
			row := min(first+i, a.Rows-1)
			dstRows[i/tileRows][i%tileRows], aRows[i/tileRows][i%tileRows] = &dst.data[row*dst.stride], &a.data[row*a.stride]
		}
		for column, width := 0, widest; column < b.Dim; column += width {
			if column+width > roundUp(b.Dim, lineFloats) {
				width = lineFloats
			}
			multiplyStrip(dstRows[:tiles], aRows[:tiles], width, &b.data[column], a.Dim, 4*b.stride, 4*(offset+column))
		}
	}
}
