package vec

import (
	"encoding/binary"
	"errors"
)

// MarshalBinary gives the numbers of rows and dimensions, and then the padded rows, all little-endian.
func (m Matrix) MarshalBinary() ([]byte, error) {
	head, _ := binary.Append(make([]byte, 0, 16+4*len(m.data)), binary.LittleEndian, []int64{int64(m.Rows), int64(m.Dim)})
	return binary.Append(head, binary.LittleEndian, m.data)
}

// UnmarshalBinary reads what MarshalBinary wrote.
func (m *Matrix) UnmarshalBinary(data []byte) error {
	shape := make([]int64, 2)
	n, err := binary.Decode(data, binary.LittleEndian, shape)
	if err != nil || min(shape[0], shape[1]) < 0 || len(data)-n != 4*int(shape[0])*roundUp(int(shape[1]), lineFloats) {
		return errors.New("vec: not a matrix")
	}
	*m = NewMatrix(int(shape[0]), int(shape[1]))
	_, err = binary.Decode(data[n:], binary.LittleEndian, m.data)
	return err
}
