import { HttpClient, type HttpErrorResponse } from '@angular/common/http';
import { Component, inject } from '@angular/core';
import { FormsModule, type NgForm } from '@angular/forms';
import { Router } from '@angular/router';

@Component({
  imports: [FormsModule],
  template: `
    <form #form="ngForm" (ngSubmit)="signIn(form)">
      <label>Username <input name="username" ngModel required /></label>
      <label>Password <input name="password" type="password" ngModel required /></label>
      <button>Sign in</button>
      @if (error) {
        <p role="alert">{{ error }}</p>
      }
    </form>
  `,
})
export class SignIn {
  private readonly http = inject(HttpClient);
  private readonly router = inject(Router);
  // Not a signal, so it shows only if zone.js sees the request end.
  protected error = '';

  protected signIn(form: NgForm): void {
    this.http.post('/api/login', form.value).subscribe({
      next: () => this.router.navigateByUrl('/orders'),
      error: (response: HttpErrorResponse) => (this.error = response.error.error),
    });
  }
}
