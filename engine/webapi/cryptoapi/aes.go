package cryptoapi

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"fmt"
	"math/big"
	"slices"
)

func init() {
	registerAES("GCM", "additionalData? iv tagLength:8?", encryptGCM, decryptGCM)
	registerAES("CBC", "iv", encryptCBC, decryptCBC)
	registerAES("CTR", "counter length:8", applyCTR, applyCTR)
	registerAES("KW", "", wrapKW, unwrapKW)
}

func registerAES(mode, members string, encrypt, decrypt func(*request, *key, []byte) []byte) {
	const badLength = "AES key length must be 128, 192 or 256 bits"
	isLength := func(bits int) bool { return bits == 128 || bits == 192 || bits == 256 }
	forward, backward := "encrypt", "decrypt"
	if mode == "KW" {
		forward, backward = "wrapKey", "unwrapKey"
	}
	register(algorithm{
		name:       "AES-" + mode,
		operations: map[string]string{forward: members, backward: members, "generateKey": "length:16", "importKey": "", "get key length": "length:16"},
		usages:     map[string]string{"secret": forward + " " + backward + " wrapKey unwrapKey"},
		encrypt:    encrypt, decrypt: decrypt,
		keyBits: func(r *request) int {
			r.need(isLength(r.numbers["length"]), "OperationError", badLength)
			return r.numbers["length"]
		},
		accept: func(r *request, k *key) {
			k.Bits = 8 * len(k.Material)
			r.need(isLength(k.Bits), "DataError", badLength)
		},
		jwkName: func(k *key) string { return fmt.Sprintf("A%d%s", k.Bits, mode) },
	})
}

func (r *request) block(k *key) cipher.Block {
	block, err := aes.NewCipher(k.Material)
	r.succeed(err, "OperationError")
	return block
}

// gcm gives the function that seals with a whole tag, and the size that tags are cut to.
// Go's own short tags do not go with every size of nonce.
func (r *request) gcm(k *key) (seal func([]byte) []byte, tagSize int) {
	tagBits := r.numberOr("tagLength", 128)
	r.need(slices.Contains([]int{32, 64, 96, 104, 112, 120, 128}, tagBits), "OperationError", "The tag length is invalid.")
	mode, err := cipher.NewGCMWithNonceSize(r.block(k), len(r.buffers["iv"]))
	r.succeed(err, "OperationError")
	return func(data []byte) []byte { return mode.Seal(nil, r.buffers["iv"], data, r.buffers["additionalData"]) }, tagBits / 8
}

func encryptGCM(r *request, k *key, data []byte) []byte {
	seal, tagSize := r.gcm(k)
	return seal(data)[:len(data)+tagSize]
}

func decryptGCM(r *request, k *key, data []byte) []byte {
	seal, tagSize := r.gcm(k)
	size := len(data) - tagSize
	r.need(size >= 0, "OperationError", "The provided data is too small")
	// The keystream undoes itself, and sealing what that gives must lead back to the data.
	plain := seal(data[:size])[:size]
	r.need(hmac.Equal(seal(plain)[:len(data)], data), "OperationError", "")
	return plain
}

func (r *request) wholeBlock(member string) []byte {
	r.need(len(r.buffers[member]) == aes.BlockSize, "OperationError", `The "`+member+`" must be 16 bytes`)
	return r.buffers[member]
}

func padding(size int) []byte { return bytes.Repeat([]byte{byte(size)}, size) }

func encryptCBC(r *request, k *key, data []byte) []byte {
	padded := slices.Concat(data, padding(aes.BlockSize-len(data)%aes.BlockSize))
	cipher.NewCBCEncrypter(r.block(k), r.wholeBlock("iv")).CryptBlocks(padded, padded)
	return padded
}

func decryptCBC(r *request, k *key, data []byte) []byte {
	mode, plain := cipher.NewCBCDecrypter(r.block(k), r.wholeBlock("iv")), make([]byte, len(data))
	r.need(len(data) > 0 && len(data)%aes.BlockSize == 0, "OperationError", "")
	mode.CryptBlocks(plain, data)
	size := int(plain[len(plain)-1])
	r.need(0 < size && size <= aes.BlockSize && bytes.HasSuffix(plain, padding(size)), "OperationError", "")
	return plain[:len(plain)-size]
}

// applyCTR counts in only the last bits of the block, which wrap around without a carry.
func applyCTR(r *request, k *key, data []byte) []byte {
	start, bits := r.wholeBlock("counter"), r.numbers["length"]
	r.need(0 < bits && bits <= 128, "OperationError", `The "length" must be from 1 to 128`)
	period, whole := new(big.Int).Lsh(big.NewInt(1), uint(bits)), new(big.Int).SetBytes(start)
	blocks := big.NewInt(int64((len(data) + aes.BlockSize - 1) / aes.BlockSize))
	r.need(blocks.Cmp(period) <= 0, "DataError", "The input is too large for the counter length.")
	counter, split := new(big.Int).Mod(whole, period), len(data)
	if left := period.Sub(period, counter); left.Cmp(blocks) < 0 {
		split = int(left.Int64()) * aes.BlockSize
	}
	block, out := r.block(k), make([]byte, len(data))
	cipher.NewCTR(block, start).XORKeyStream(out, data[:split])
	cipher.NewCTR(block, whole.Sub(whole, counter).FillBytes(make([]byte, aes.BlockSize))).XORKeyStream(out[split:], data[split:])
	return out
}
