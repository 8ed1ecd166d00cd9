import { CurrencyPipe } from '@angular/common';
import { Component, computed, input, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { RouterLink } from '@angular/router';
import { matching, type Order } from '../../common/orders';

@Component({
  imports: [CurrencyPipe, FormsModule, RouterLink],
  template: `
    <label>Filter <input [(ngModel)]="filter" /></label>
    <table>
      <thead>
        <tr><th>Item</th><th>Total</th></tr>
      </thead>
      <tbody>
        @for (order of shown(); track order.id) {
          <tr>
            <td><a [routerLink]="[order.id]">{{ order.item }}</a></td>
            <td>{{ order.cents / 100 | currency }}</td>
          </tr>
        }
      </tbody>
    </table>
  `,
})
export class OrderTable {
  readonly orders = input.required<Order[]>();
  protected readonly filter = signal('');
  protected readonly shown = computed(() => matching(this.orders(), this.filter()));
}
