// Package packed reads and writes the store's cache files, which every build
// loads whole. Unlike encoding/gob, it reads them without copying.
//
// A cache is sealed with a checksum that is tied to the program that wrote it,
// so a reader only ever sees what its own writer produced.
package packed

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"unsafe"

	"schwag/internal/digest"
	"schwag/internal/disk"
)

// Load returns a reader of a cache file, or nil if there is no valid one.
func Load(path string, program digest.Sum) (*Reader, error) {
	sealed, _, err := disk.Read(path)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	if data, valid := digest.Unseal(sealed, program); valid {
		return &Reader{data}, nil
	}
	return nil, nil
}

// Save writes a cache file in place: if it is torn, its seal shows it.
func Save(path string, w Writer, program digest.Sum) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// Truncating, or renaming over, makes ext4 write the new data out at once.
	if err := disk.Remove(path); err != nil {
		return err
	}
	_, err := disk.Write(path, digest.Seal(w, program))
	return err
}

// Writer appends values.
type Writer []byte

// Int appends a number.
func (w Writer) Int(n int64) Writer { return binary.LittleEndian.AppendUint64(w, uint64(n)) }

// Sum appends a hash.
func (w Writer) Sum(s digest.Sum) Writer { return w.Int(int64(s)) }

// Stamp appends a file's stamp.
func (w Writer) Stamp(s disk.Stamp) Writer { return w.Int(s.Size).Int(s.Modified) }

// Text appends a string.
func (w Writer) Text(s string) Writer {
	return append(binary.AppendUvarint(w, uint64(len(s))), s...)
}

// Table appends rows, whose type must hold no pointers and some 64-bit field.
// Tables must come before all else, which keeps them aligned so that ReadTable
// can use them where they lie.
func Table[Row any](w Writer, rows []Row) Writer {
	size := len(rows) * int(unsafe.Sizeof(*new(Row)))
	return append(w.Int(int64(len(rows))), unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), size)...)
}

// Reader returns values in the order in which they were appended.
type Reader struct{ rest []byte }

func (r *Reader) take(size int) []byte {
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

// Int reads a number.
func (r *Reader) Int() int64 { return int64(binary.LittleEndian.Uint64(r.take(8))) }

// Sum reads a hash.
func (r *Reader) Sum() digest.Sum { return digest.Sum(r.Int()) }

// Stamp reads a file's stamp.
func (r *Reader) Stamp() disk.Stamp { return disk.Stamp{Size: r.Int(), Modified: r.Int()} }

// Text reads a string.
func (r *Reader) Text() string {
	size, width := binary.Uvarint(r.rest)
	r.take(width)
	return unsafe.String(unsafe.SliceData(r.take(int(size))), size)
}

// ReadTable reads what Table wrote.
func ReadTable[Row any](r *Reader) []Row {
	count := int(r.Int())
	if count == 0 {
		return nil
	}
	data := r.take(count * int(unsafe.Sizeof(*new(Row))))
	return unsafe.Slice((*Row)(unsafe.Pointer(unsafe.SliceData(data))), count)
}
