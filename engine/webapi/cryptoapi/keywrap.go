package cryptoapi

import (
	"crypto/aes"
	"encoding/binary"
	"slices"
)

// The key wrap of RFC 3394 makes six passes over 64-bit words, and checks a constant that it carries along.
const (
	wrapWord   = 8
	wrapPasses = 6
	wrapCheck  = uint64(0xa6a6a6a6a6a6a6a6)
)

func wrapKW(r *request, k *key, data []byte) []byte {
	r.need(len(data) >= 2*wrapWord && len(data)%wrapWord == 0, "OperationError", "The AES-KW input must be a multiple of 8 bytes, and at least 16.")
	block, words, check := r.block(k), slices.Clone(data), wrapCheck
	for step := range wrapPasses * len(words) / wrapWord {
		check = wrapStep(block.Encrypt, check, words, step) ^ uint64(step+1)
	}
	return append(binary.BigEndian.AppendUint64(nil, check), words...)
}

func unwrapKW(r *request, k *key, data []byte) []byte {
	r.need(len(data) >= 3*wrapWord && len(data)%wrapWord == 0, "OperationError", "The AES-KW input must be a multiple of 8 bytes, and at least 24.")
	block, words, check := r.block(k), slices.Clone(data[wrapWord:]), binary.BigEndian.Uint64(data)
	for step := wrapPasses*len(words)/wrapWord - 1; step >= 0; step-- {
		check = wrapStep(block.Decrypt, check^uint64(step+1), words, step)
	}
	r.need(check == wrapCheck, "OperationError", "")
	return words
}

// wrapStep puts the check and the step's word through the cipher, and gives the new check.
func wrapStep(transform func(dst, src []byte), check uint64, words []byte, step int) uint64 {
	var block [aes.BlockSize]byte
	word := words[step*wrapWord%len(words):][:wrapWord]
	binary.BigEndian.PutUint64(block[:], check)
	copy(block[wrapWord:], word)
	transform(block[:], block[:])
	copy(word, block[wrapWord:])
	return binary.BigEndian.Uint64(block[:])
}
