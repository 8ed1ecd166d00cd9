import { Component, computed, input } from '@angular/core';
import { describe, type Order } from '../../common/orders';

@Component({ template: '<h1>{{ summary() }}</h1>' })
export class OneOrder {
  readonly orders = input.required<Order[]>();
  readonly id = input.required<string>();
  protected readonly summary = computed(() => describe(this.orders(), this.id()));
}
