import { HttpClient, provideHttpClient } from '@angular/common/http';
import { Component, inject, provideZoneChangeDetection } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, RouterOutlet, withComponentInputBinding, type Routes } from '@angular/router';
import type { Order } from '../../common/orders';
import { SignIn } from './sign-in';

const routes: Routes = [
  { path: '', title: 'Sign in', component: SignIn },
  {
    path: 'orders',
    resolve: { orders: () => inject(HttpClient).get<Order[]>('/api/orders') },
    children: [
      { path: '', title: 'Orders', loadComponent: async () => (await import('./order-table')).OrderTable },
      { path: ':id', loadComponent: async () => (await import('./one-order')).OneOrder },
    ],
  },
];

@Component({ selector: 'shop-app', imports: [RouterOutlet], template: '<router-outlet />' })
class App {}

void bootstrapApplication(App, {
  providers: [provideZoneChangeDetection(), provideHttpClient(), provideRouter(routes, withComponentInputBinding())],
});
