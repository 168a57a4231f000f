package duckfile

import (
	"bytes"
	"encoding/binary"
	"io"
)

const slotsInBlock = 64

// slotPointer has the number of a slot in its highest byte, and that of the slot's block in the others.
type slotPointer uint64

const noSlot = ^slotPointer(0)

// readChain returns what a chain of slots holds, without checking their blocks. Each slot begins with a pointer to the next.
// It returns nil if the chain leaves the file or runs in a circle.
func readChain(file io.ReaderAt, header checkpointHeader, next slotPointer) (content []byte) {
	slotBytes := (header.BlockBytes - wordBytes) / slotsInBlock / wordBytes * wordBytes
	slot := make([]byte, slotBytes)
	seen := map[slotPointer]bool{}
	for next != noSlot {
		block, index := uint64(next<<8>>8), int64(next>>56)
		if seen[next] || block >= header.Blocks || index >= slotsInBlock {
			return nil
		}
		seen[next] = true
		if _, err := file.ReadAt(slot, header.offsetOf(block)+wordBytes+index*slotBytes); err != nil {
			return nil
		}
		content = append(content, slot[wordBytes:]...)
		next = slotPointer(binary.LittleEndian.Uint64(slot))
	}
	return content
}

// rewritableBlocks returns the metadata blocks that have a free slot, or none if it cannot tell.
// The header's free list is three lists: the free blocks, the blocks with several users and how many, and the metadata blocks
// with a bit for each free slot.
func rewritableBlocks(file io.ReaderAt, header checkpointHeader) (blocks []uint64) {
	const freeBytes, sharedBytes, metadataBytes = 8, 12, 16 // of an item in each list
	lists := bytes.NewBuffer(readChain(file, header, header.FreeList))
	nextList(lists, freeBytes)
	nextList(lists, sharedBytes)
	for items := nextList(lists, metadataBytes); len(items) > 0; items = items[metadataBytes:] {
		block := binary.LittleEndian.Uint64(items)
		freeSlots := binary.LittleEndian.Uint64(items[wordBytes:])
		if block >= header.Blocks {
			return nil
		}
		if freeSlots != 0 {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// nextList takes a count and that many items from the buffer, and returns the items. If it has fewer, it is emptied.
func nextList(lists *bytes.Buffer, itemBytes int) []byte {
	var count uint64
	if binary.Read(lists, binary.LittleEndian, &count) != nil || count > uint64(lists.Len()/itemBytes) {
		lists.Reset()
		return nil
	}
	return lists.Next(int(count) * itemBytes)
}
