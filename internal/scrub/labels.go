package scrub

import (
	"strings"
	"sync/atomic"

	"github.com/hesod/hesod/internal/lazy"
)

var (
	wordBreak   = lazy.Regexp(`([a-z])([A-Z])|[_\W]+`)
	secretLabel = lazy.Regexp(`pass ?(word|wd|code|phrase|wort)|kennwort|wachtwoord|mot de passe|contrase|secret|` +
		`\b(pwd|pw|pass|pin|[th]?otp|mfa|2 ?fa|token|cvv|cvc|senha|cc (number|csc)|one time|two factor|authenticator)\d*\b|` +
		`\b(api|access|private|licen[cs]e|recovery) ?key|\b(verif\w+|security|auth\w*|sms|login|access|confirmation|recovery|backup|digit) ?code`)
	foreignLabel = lazy.Regexp(`(?i)пароль|密码|密碼|验证码|パスワード|暗証|비밀번호|hasło|şifre`)
	codeLabel    = lazy.Regexp(`\b(code|digit)\d*\b`)
	publicCode   = lazy.Regexp(`zip|post|area|country|promo|coupon|discount|product|sort|bank`)
	shortCode    = lazy.Regexp(`^[\d -]{1,10}$`)
)

// AsksForSecret reports whether a field so described takes a secret, given what is typed into it.
func AsksForSecret(description, typed string) bool {
	field := lastField.Load()
	if field == nil || field.description != description {
		words := strings.ToLower(wordBreak().ReplaceAllString(description, "$1 $2"))
		field = &describedField{
			description: description,
			secret:      secretLabel().MatchString(words) || foreignLabel().MatchString(description),
			code:        codeLabel().MatchString(words) && !publicCode().MatchString(words),
		}
		lastField.Store(field)
	}
	return field.secret || field.code && shortCode().MatchString(typed)
}

type describedField struct {
	description  string
	secret, code bool
}

// lastField spares the patterns, which cost more than a keystroke does, while typing stays in one field.
var lastField atomic.Pointer[describedField]
