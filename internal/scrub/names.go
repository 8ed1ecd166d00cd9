package scrub

import "strings"

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// A name says what it holds by its last word, or its last two.
var (
	passwordWords = wordSet(`password passwd pwd passphrase passcode passwort kennwort otp totp
		passwordconfirmation passwordconfirm otpcode mfacode verificationcode recoverycode backupcode`)
	weakPasswordWords = wordSet("pass pw pin code cvv cvc")
	tokenWords        = wordSet(`token tokens secret jwt bearer authorization credential credentials assertion verifier samlresponse
		apikey accesskey secretkey privatekey authkey sessionkey subscriptionkey authcode authorizationcode devicecode
		accesstoken refreshtoken idtoken authtoken csrftoken csrfmiddlewaretoken phpsessid jsessionid`)
	likelyWords = wordSet("key access refresh session sessionid sid sess auth ticket signature sig csrf xsrf jti hmac")
)

// lastWords gives a name's last word and its last two joined, in lower case: X-Api-Key and apiKey2 give "key" and "apikey".
func lastWords(name string) (last, lastTwo string) {
	end := len(name)
	for range 2 {
		for end > 0 && !isLetter(name[end-1]) {
			end--
		}
		start := end
		for start > 0 && isLetter(name[start-1]) {
			if start--; isUpper(name[start]) && (start+1 < end && !isUpper(name[start+1]) || start > 0 && !isUpper(name[start-1])) {
				break
			}
		}
		lastTwo, end = strings.ToLower(name[start:end])+lastTwo, start
		if last == "" {
			last = lastTwo
		}
	}
	return last, lastTwo
}

func nameEndsIn(name string, words map[string]bool) bool {
	last, lastTwo := lastWords(name)
	return words[last] || words[lastTwo]
}

// KindOfName is the kind of secret that a parameter, header or key of this name holds; Incidental if it says nothing.
func KindOfName(name string) Kind {
	switch last, lastTwo := lastWords(name); {
	case passwordWords[last] || passwordWords[lastTwo]:
		return Password
	case tokenWords[last] || tokenWords[lastTwo]:
		return Token
	case likelyWords[last] || likelyWords[lastTwo] || weakPasswordWords[last]:
		return Likely
	}
	return Incidental
}
